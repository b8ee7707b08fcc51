import "reflect-metadata";
import { KeyObject, webcrypto } from "node:crypto";
import { isIP } from "node:net";
import * as x509 from "@peculiar/x509";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const DAY_MS = 86_400_000;

/** A certificate and its private key, as PEM text. */
export interface KeyPair {
  readonly cert: string;
  readonly key: string;
}

/** A throwaway certificate authority. */
export interface CertificateAuthority {
  /** Its own certificate, as PEM text. */
  readonly cert: string;
  /** A certificate for servers and clients. To an API server, `name` and `groups` are the user's. */
  issue(subject?: {
    name?: string;
    groups?: readonly string[];
    hosts?: readonly string[];
  }): Promise<KeyPair>;
}

const generateKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);

/** Makes an authority. Its certificates last a year, and are for loopback unless you name hosts. */
export async function createCertificateAuthority(): Promise<CertificateAuthority> {
  const validity = {
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + 365 * DAY_MS),
    signingAlgorithm: ALGORITHM,
  };
  const keys = await generateKeys();
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...validity,
    name: "CN=keelson-testing",
    keys,
    extensions: [new x509.BasicConstraintsExtension(true, undefined, true)],
  });
  return {
    cert: `${root.toString()}\n`,
    async issue({ name = "localhost", groups = [], hosts = ["127.0.0.1", "localhost"] } = {}) {
      const { publicKey, privateKey } = await generateKeys();
      const names = hosts.map((value) => ({
        type: isIP(value) ? ("ip" as const) : ("dns" as const),
        value,
      }));
      const certificate = await x509.X509CertificateGenerator.create({
        ...validity,
        subject: [...groups.map((group) => ({ O: [group] })), { CN: [name] }],
        issuer: root.subject,
        publicKey,
        signingKey: keys.privateKey,
        extensions: [new x509.SubjectAlternativeNameExtension(names)],
      });
      const key = KeyObject.from(privateKey).export({ type: "sec1", format: "pem" }).toString();
      return { cert: `${certificate.toString()}\n`, key };
    },
  };
}
