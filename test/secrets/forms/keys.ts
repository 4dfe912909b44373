import { armoured, base64Of, bodiesOf, type Values, wrapped } from "../values.js";
import type { Row } from "./row.js";

export function keys(v: Values): Row[] {
  const body = bodiesOf(v);
  const encodedPem = (label: string, bytes: Buffer) => base64Of(`${armoured(label, wrapped(bytes)).join("\n")}\n`);
  /** The secret is the line at `at`, which lies in the private part of the body. */
  const block = (name: string, label: string, lines: string[], at: number, text: (all: string[]) => string): Row => [
    name,
    lines[at] ?? "",
    () => text(armoured(label, lines)),
  ];
  const plain = (lines: string[]) => lines.join("\n");
  // biome-ignore format: one form a line
  return [
    block("RSA PEM", "RSA PRIVATE KEY", wrapped(body.rsa()), 9, plain),
    block("PKCS 8 PEM with CRLF", "PRIVATE KEY", wrapped(body.pkcs8()), 9, (all) => all.join("\r\n")),
    block("EC PEM", "EC PRIVATE KEY", wrapped(body.ec()), 0, plain),
    block("DSA PEM", "DSA PRIVATE KEY", wrapped(body.dsa()), 8, plain),
    block("Ed25519 PEM", "PRIVATE KEY", wrapped(body.ed25519()), 0, plain),
    block("OpenSSH key in a here-document", "OPENSSH PRIVATE KEY", wrapped(body.openssh(), 70), 3, (all) => `cat > ~/.ssh/deploy <<'EOF'\n${plain(all)}\nEOF`),
    block("PGP private block", "PGP PRIVATE KEY BLOCK", ["", ...wrapped(body.pgp()), `=${v.base64(4)}`], 9, plain),
    block("PEM cut short", "RSA PRIVATE KEY", wrapped(body.rsa()), 8, (all) => `$ head server.key\n${plain(all.slice(0, 10))}`),
    block("PEM with only its end", "RSA PRIVATE KEY", wrapped(body.rsa()), 22, (all) => `$ tail -n 5 server.key\n${plain(all.slice(-5))}`),
    block("PEM with line numbers", "PRIVATE KEY", wrapped(body.pkcs8()), 9, (all) => plain(all.map((line, i) => `${String(i + 1).padStart(6)}→${line}`))),
    block("PEM in a diff", "OPENSSH PRIVATE KEY", wrapped(body.openssh(), 70), 3, (all) => `+++ b/deploy/id_ed25519\n${plain(all.map((line) => `+${line}`))}`),
    block("PEM in a YAML block", "RSA PRIVATE KEY", wrapped(body.rsa()), 9, (all) => `tls:\n  key: |\n${plain(all.map((line) => `    ${line}`))}`),
    block("PEM in joined strings", "PRIVATE KEY", wrapped(body.pkcs8()), 9, (all) => `String pem = ${all.map((line) => `"${line}\\n"`).join(" +\n    ")};`),
    block("PEM with spaces for newlines", "RSA PRIVATE KEY", wrapped(body.rsa()), 9, (all) => `GITHUB_APP_PEM=${all.join(" ")}`),
    block("service account JSON", "PRIVATE KEY", wrapped(body.pkcs8()), 9, (all) => JSON.stringify({ type: "service_account", project_id: "shop-prod", private_key: `${plain(all)}\n`, client_email: "etl@shop-prod.iam.gserviceaccount.com" }, null, 2)),
    block("PEM escaped twice", "PRIVATE KEY", wrapped(body.pkcs8()), 9, (all) => JSON.stringify({ stdout: JSON.stringify({ private_key: plain(all) }) })),
    ["Docker config auth", base64Of(`builder:${v.generated()}`), (s) => `{"auths": {"harbor.corp.internal": {"auth": "${s}"}}}`],
    ["Kubernetes Secret data", base64Of(v.generated()), (s) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n  password: ${s}`],
    ["Kubernetes Secret with a plain name", base64Of(`postgres://app:${v.alnum(20)}@db:5432/app`), (s) => `apiVersion: v1\ndata:\n  url: ${s}\nkind: Secret\ntype: Opaque`],
    ["Kubernetes Secret as JSON", base64Of(v.alnum(20)), (s) => `{"apiVersion":"v1","data":{"admin-password":"${s}"},"kind":"Secret"}`],
    ["Kubernetes pull secret", base64Of(JSON.stringify({ auths: { "harbor.corp.internal": { username: "ci", password: v.alnum(20) } } })), (s) => `data:\n  .dockerconfigjson: ${s}\ntype: kubernetes.io/dockerconfigjson`],
    ["Kubernetes TLS key", encodedPem("PRIVATE KEY", body.pkcs8()), (s) => `data:\n  tls.key: ${s}`],
    ["kubeconfig client key", encodedPem("RSA PRIVATE KEY", body.rsa()), (s) => `users:\n- name: admin\n  user:\n    client-key-data: ${s}`],
    ["kubeconfig token", v.jwt({ iss: "kubernetes/serviceaccount" }, "RS256"), (s) => `users:\n- name: deployer\n  user:\n    token: ${s}`],
    ["PEM encoded and piped", encodedPem("EC PRIVATE KEY", body.ec()), (s) => `echo ${s} | base64 -d > signer.pem`],
    ["key with no armour", base64Of(body.pkcs8()), (s) => `String privateKey = "${s}";`],
    ["JWK private part", v.base64url(43), (s) => `{"kty":"EC","crv":"P-256","x":"${v.base64url(43)}","y":"${v.base64url(43)}","d":"${s}"}`],
    ["WireGuard private key", v.encoded(32), (s) => `[Interface]\nAddress = 10.66.0.2/32\nPrivateKey = ${s}`],
    ["age identity", v.from("QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L", 58), (s) => `# created: 2025-04-02T09:12:44Z\nAGE-SECRET-KEY-1${s}`],
    ["Ethereum private key", v.hex(64), (s) => `const signer = new ethers.Wallet("0x${s}", provider);`],
    ["PuTTY key", base64Of(Buffer.concat([Buffer.from([0, 0, 0, 32]), v.bytes(32)])), (s) => `PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\nComment: laptop\nPublic-Lines: 2\n${wrapped(body.sshEd25519Public()).join("\n")}\nPrivate-Lines: 1\n${s}`],
  ];
}
