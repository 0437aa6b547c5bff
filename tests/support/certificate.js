import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * A key and a certificate for one IP address, as the fake GitHub's `tls` option takes them. `file`
 * holds the certificate until the test ends, for a client to trust.
 */
export function selfSignedCertificate(t, address = "127.0.0.1") {
  const folder = mkdtempSync(join(tmpdir(), "ace-growth-tls-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [keyFile, file] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const options = {
    "-newkey": "rsa:2048",
    "-keyout": keyFile,
    "-out": file,
    "-subj": "/CN=fake-github",
    "-addext": `subjectAltName=IP:${address}`,
  };
  const args = ["req", "-x509", "-nodes", ...Object.entries(options).flat()];
  execFileSync("openssl", args, { stdio: "pipe" });
  return { key: readFileSync(keyFile), cert: readFileSync(file), file };
}
