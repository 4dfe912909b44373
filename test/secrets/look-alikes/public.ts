import { armoured, base64Of, bodiesOf, type Values, wrapped } from "../values.js";
import type { Row } from "./row.js";

export function publicValues(v: Values): Row[] {
  const body = bodiesOf(v);
  const pem = (label: string, bytes: Buffer) => armoured(label, wrapped(bytes)).join("\n");
  // biome-ignore format: one look-alike a line
  return [
    ["SSH Ed25519 public key", `ssh-ed25519 ${base64Of(body.sshEd25519Public())} lina@laptop`],
    ["authorized key", `echo "ssh-rsa ${base64Of(body.sshRsaPublic())} deploy" >> ~/.ssh/authorized_keys`],
    ["known host", `git.corp.internal ecdsa-sha2-nistp256 ${base64Of(body.sshEcdsaPublic())}`],
    ["host key fingerprint", `ED25519 key fingerprint is SHA256:${v.base64(43)}.`],
    ["public PEM", `${pem("PUBLIC KEY", body.rsaPublic())}`],
    ["RSA public PEM", `${pem("RSA PUBLIC KEY", body.pkcs1Public())}`],
    ["certificate", `${pem("CERTIFICATE", body.certificate())}`],
    ["certificate request", `${pem("CERTIFICATE REQUEST", body.request())}`],
    ["PGP public block", `${pem("PGP PUBLIC KEY BLOCK", body.pgpPublic())}`],
    ["kubeconfig authority", `    certificate-authority-data: ${base64Of(pem("CERTIFICATE", body.certificate()))}`],
    ["Alipay public key", `alipay_public_key = "${base64Of(body.rsaPublic())}"`],
    ["public JWK", `{"kty":"RSA","use":"sig","kid":"${v.hex(40)}","n":"${v.base64url(342)}","e":"AQAB"}`],
    ["WireGuard peer", `[Peer]\nPublicKey = ${v.encoded(32)}\nAllowedIPs = 10.66.0.0/24`],
    ["age recipient", `age -r age1${v.from("qpzry9x8gf2tvdw0s3jn54khce6mua7l", 58)} -o notes.age notes.txt`],
    ["GPG fingerprint", `gpg --keyserver keyserver.ubuntu.com --recv-keys ${v.hex(40).toUpperCase()}`],
    ["git signing key", `user.signingkey=${v.hex(16).toUpperCase()}`],
    ["assembly public key token", `Portal.Core, Version=4.0.0.0, Culture=neutral, PublicKeyToken=${v.hex(16)}`],
    ["certificate thumbprint", `signtool sign /sha1 ${v.hex(40).toUpperCase()} /fd SHA256 app.exe`],
    ["DKIM record", `mail._domainkey IN TXT "v=DKIM1; k=rsa; p=${base64Of(body.rsaPublic())}"`],
    ["VAPID public key", `VAPID_PUBLIC_KEY=B${v.base64url(86)}`],
    ["Stripe publishable key", `const stripe = await loadStripe("pk_live_51${v.alnum(97)}");`],
    ["reCAPTCHA site key", `<div class="g-recaptcha" data-sitekey="6L${v.base64url(38)}"></div>`],
    ["Google client id", `GOOGLE_CLIENT_ID=${v.digits(12)}-${v.lower(32)}.apps.googleusercontent.com`],
    ["Azure tenant and client", `AZURE_TENANT_ID=${v.uuid()}\nAZURE_CLIENT_ID=${v.uuid()}`],
    ["WeChat app id", `"appid": "wx${v.hex(16)}",`],
    ["Feishu open id", `{"open_id": "ou_${v.hex(32)}", "chat_id": "oc_${v.hex(32)}"}`],
    ["KMS key id", `kms_key_id = "arn:aws:kms:eu-west-1:${v.digits(12)}:key/${v.uuid()}"`],
    ["token contract", `const tokenAddress = "0x${v.hex(40)}";`],
    ["Solana public key", `const mint = new PublicKey("${v.from("123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz", 44)}");`],
    ["Cloudflare account", `account_id = "${v.hex(32)}"`],
    ["site verification", `<meta name="google-site-verification" content="${v.base64url(43)}">`],
    ["Apple key id", `APNS_KEY_ID=${v.upper(10)}\nAPNS_TEAM_ID=${v.upper(10)}`],
  ];
}
