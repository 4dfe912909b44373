import type { Values } from "../values.js";
import type { Row } from "./row.js";

export function connectionStrings(v: Values): Row[] {
  // biome-ignore format: one form a line
  return [
    ["PostgreSQL URL", v.alnum(24), (s) => `postgresql://app:${s}@db.corp.internal:5432/app?sslmode=require`],
    ["SQLAlchemy URL", v.chosen("!_"), (s) => `engine = create_engine("mysql+pymysql://root:${s}@10.3.0.5:3306/sales?charset=utf8mb4")`],
    ["URL with percent escapes", encodeURIComponent(v.generated(14, "@#/+")), (s) => `DATABASE_URL=postgres://api:${s}@10.3.0.5/api`],
    ["URL with a raw at sign", v.chosen("@"), (s) => `could not connect to mysql://erp:${s}@10.3.0.5:3306/erp`],
    ["MongoDB SRV", v.alnum(16), (s) => `mongoose.connect("mongodb+srv://writer:${s}@cluster0.${v.lower(5)}.mongodb.net/?retryWrites=true")`],
    ["MongoDB replica set", v.simple(), (s) => `mongodb://ops:${s}@10.3.0.5:27017,10.3.0.6:27017/logs?replicaSet=rs0`],
    ["Redis with no user", v.chosen("!_"), (s) => `CELERY_BROKER_URL = 'redis://:${s}@10.3.0.9:6379/1'`],
    ["Redis over TLS", v.alnum(44), (s) => `rediss://default:${s}@cache.corp.internal:6380`],
    ["StackExchange Redis", v.encoded(32), (s) => `orders.redis.cache.windows.net:6380,password=${s},ssl=True,abortConnect=False`],
    ["AMQP", v.base64url(32), (s) => `Connecting to amqps://worker:${s}@mq.corp.internal/jobs`],
    ["JDBC query", v.chosen("!_"), (s) => `jdbc:mysql://10.3.0.5:3306/hr?user=hr&password=${s}&useSSL=false`],
    ["JDBC SQL Server", v.generated(14, "!@#*_"), (s) => `jdbc:sqlserver://10.3.0.7:1433;databaseName=mes;user=sa;password=${s};encrypt=true`],
    ["JDBC Oracle", v.simple(), (s) => `jdbc:oracle:thin:finance/${s}@10.3.0.8:1521/ORCLPDB`],
    ["ADO.NET", v.chosen(), (s) => `"Default": "Server=.\\\\SQLEXPRESS;Database=Stock;User Id=sa;Password=${s};TrustServerCertificate=True"`],
    ["ODBC in braces", v.generated(), (s) => `DRIVER={ODBC Driver 18 for SQL Server};SERVER=10.3.0.7;UID=bi;PWD={${s}}`],
    ["libpq keywords", v.alnum(20), (s) => `dsn := "host=10.3.0.5 user=gorm password=${s} dbname=shop port=5432"`],
    ["Go MySQL DSN", v.chosen(), (s) => `db, err := sql.Open("mysql", "blog:${s}@tcp(10.3.0.5:3306)/blog?parseTime=true")`],
    ["Azure storage", v.encoded(64), (s) => `DefaultEndpointsProtocol=https;AccountName=mediaprod;AccountKey=${s};EndpointSuffix=core.windows.net`],
    ["Azure Service Bus", v.encoded(32), (s) => `Endpoint=sb://orders.servicebus.windows.net/;SharedAccessKeyName=send;SharedAccessKey=${s}`],
    ["Azure SAS URL", encodeURIComponent(v.encoded(32)), (s) => `https://mediaprod.blob.core.windows.net/raw?sp=racwdl&se=2031-01-01T00:00:00Z&sv=2022-11-02&sr=c&sig=${s}`],
    ["git remote", v.alnum(20), (s) => `origin\thttps://liuyang:${s}@git.corp.internal/web/portal.git (fetch)`],
    ["git token as the user", v.hex(40), (s) => `git clone https://${s}@git.corp.internal/infra/charts.git`],
    ["proxy URL", v.simple(), (s) => `set HTTPS_PROXY=http://wangfang:${s}@10.0.0.2:3128`],
    ["pip index with an email as the user", v.alnum(32), (s) => `--extra-index-url https://ci%40corp.internal:${s}@pypi.corp.internal/simple`],
    ["FTP", v.chosen("!_"), (s) => `wget -r ftp://upload:${s}@files.corp.internal/incoming/`],
    ["RTSP camera", v.simple(), (s) => `cap = cv2.VideoCapture("rtsp://admin:${s}@192.168.1.64:554/Streaming/Channels/101")`],
    ["URL with escaped slashes", v.alnum(20), (s) => `{"dsn":"smtp:\\/\\/mailer:${s}@smtp.corp.internal:587"}`],
    ["key in a query", v.hex(32), (s) => `GET https://api.openweathermap.org/data/2.5/weather?q=Hangzhou&appid=${s}&units=metric`],
    ["token in a WebSocket URL", v.base64url(40), (s) => `new WebSocket("wss://push.corp.internal/feed?room=7&token=${s}")`],
  ];
}
