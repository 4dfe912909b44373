import { base64urlOf } from "../values.js";
import type { Row } from "./row.js";

export function dummies(): Row[] {
  // biome-ignore format: one look-alike a line
  return [
    ["test key", 'client = Client(api_key="test-api-key")'],
    ["fake token", 'const token = "fake-token-for-tests";'],
    ["dummy secret", 'monkeypatch.setenv("JWT_SECRET", "dummy-secret")'],
    ["mock access token", 'mockResolvedValue({ access_token: "mock_access_token", expires_in: 3600 });'],
    ["wrong password", 'res = client.post("/login", json={"user": "alice", "password": "wrong-password"})'],
    ["invalid bearer", '.set("Authorization", "Bearer invalid-token").expect(401);'],
    ["expired token", 'assertThrows(AuthException.class, () -> service.verifyToken("expired.token.value"));'],
    ["test password", 'User.objects.create_user(username="testuser", password="testpass123")'],
    ["password as password", "POSTGRES_PASSWORD: password"],
    ["change me", "ADMIN_PASSWORD=changeme"],
    ["change in production", 'SECRET_KEY = "dev-secret-change-in-production"'],
    ["not a real key", "ANTHROPIC_API_KEY: not-a-real-key"],
    ["short prefixed dummy", 'process.env.OPENAI_API_KEY = "sk-test";'],
    ["prefixed fake", 'env = {"SLACK_BOT_TOKEN": "xoxb-fake-token"}'],
    ["counting digits", 'headers = {"X-API-Key": "1234567890"}'],
    ["alphabet", 'api_key: "sk-abcdefghijklmnop"'],
    ["abc123", 'expect(parse("token=abc123")).toEqual({ token: "abc123" });'],
    ["zeros", "HEROKU_API_KEY=00000000-0000-0000-0000-000000000000"],
    ["one letter repeated", `const secret = "${"a".repeat(32)}";`],
    ["foo and bar", 'assert parse_url("https://foo:bar@example.com").password == "bar"'],
    ["user and pass", "Proxies take the form http://user:pass@host:port"],
    ["username and password", "DATABASE_URL=mysql://username:password@localhost:3306/dbname"],
    ["PostgreSQL default", "postgres://postgres:postgres@localhost:5432/test"],
    ["RabbitMQ default", "amqp://guest:guest@localhost:5672/"],
    ["MinIO default", "MINIO_ROOT_USER=minioadmin\nMINIO_ROOT_PASSWORD=minioadmin"],
    ["Java trust store default", "keytool -importcert -cacerts -storepass changeit -file corp-ca.crt"],
    ["Android debug store", 'storeFile file("debug.keystore")\nstorePassword "android"'],
    ["local model with no key", 'OpenAI(base_url="http://localhost:8000/v1", api_key="EMPTY")'],
    ["Ollama with no key", 'new OpenAI({ baseURL: "http://localhost:11434/v1", apiKey: "ollama" })'],
    ["key not needed", 'api_key="sk-no-key-required"'],
    ["LocalStack", "AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test aws --endpoint-url http://localhost:4566 s3 ls"],
    ["AWS example id", `aws_access_key_id = AKIA${"X".repeat(9)}EXAMPLE`],
    ["NASA demo key", "https://api.nasa.gov/planetary/apod?api_key=DEMO_KEY"],
    ["example in OpenAPI", "password:\n  type: string\n  example: my-password"],
    ["curl in a manual", "curl -u username:password https://api.example.com/v1/status"],
    ["JWT header alone", `{"token": "${base64urlOf(JSON.stringify({ alg: "HS256", typ: "JWT" }))}..."}`],
  ];
}
