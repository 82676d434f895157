import { createHash, generateKeyPairSync, sign, X509Certificate } from 'node:crypto';
import { createSecureContext, type SecureContext } from 'node:tls';

/** What the proxy shows Chromium when it adds headers to a `wss:` handshake. The key never leaves this process. */
interface OwnCertificate {
  secureContext: SecureContext;
  /** Chromium trusts the key by this digest, whatever the name and the dates. */
  keyDigest: string;
}

const TAG = { integer: 0x02, bits: 0x03, oid: 0x06, utf8: 0x0c, time: 0x17, sequence: 0x30, set: 0x31 };

/** One DER value of fewer than 65,536 bytes. Node can read certificates, but not write them. */
function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.of(tag, ...size), body]);
}

function createCertificate(): OwnCertificate {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const publicInfo = publicKey.export({ type: 'spki', format: 'der' });
  const ecdsaWithSha256 = der(TAG.sequence, der(TAG.oid, Buffer.from('2a8648ce3d040302', 'hex')));
  const commonName = der(TAG.oid, Buffer.from('550403', 'hex'));
  const name = der(TAG.sequence, der(TAG.set, der(TAG.sequence, commonName, der(TAG.utf8, Buffer.from('Greenroom')))));
  const dates = ['200101000000Z', '491231000000Z'].map((date) => der(TAG.time, Buffer.from(date)));
  const serial = der(TAG.integer, Buffer.of(1));
  const fields = der(TAG.sequence, serial, ecdsaWithSha256, name, der(TAG.sequence, ...dates), name, publicInfo);
  const signature = der(TAG.bits, Buffer.of(0), sign('sha256', fields, privateKey));
  return {
    secureContext: createSecureContext({
      cert: new X509Certificate(der(TAG.sequence, fields, ecdsaWithSha256, signature)).toString(),
      key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    }),
    keyDigest: createHash('sha256').update(publicInfo).digest('base64'),
  };
}

let created: OwnCertificate | undefined;

export const ownCertificate = (): OwnCertificate => (created ??= createCertificate());
