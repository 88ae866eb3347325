import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { compress, decompress } from "./compression.js";
import type { Queryable } from "./database.js";
import { StoreError } from "./store-error.js";

export type Cipher = {
  /** Any JSON value. Sealing the same value twice gives different bytes. */
  seal(value: unknown): Uint8Array<ArrayBuffer>;
  open(bytes: Uint8Array): unknown;
  /** The same for the same text. Without the key, a guess cannot be tested against it. */
  fingerprint(text: string): number;
};

// A stored value is a format byte, a 4-byte key id, a 12-byte nonce, the JSON under AES-256-GCM, and
// the 16-byte tag. The key id lets two keys' data share a table while a key is being replaced.
const PLAIN = 1;
const COMPRESSED = 2;
/**
 * A compressed value's length says something about its content. So what is shorter than this is not
 * compressed, which covers personal details and most typed text.
 */
const COMPRESS_FROM_LENGTH = 512;
const HEADER_BYTES = 5;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const CANARY_MEMO = "secret-key-canary";

export function openCipher(keyHex: string): Cipher {
  if (!/^[0-9a-f]{64}$/i.test(keyHex)) throw new RangeError("A secret key is 64 hex digits.");
  const key = Buffer.from(keyHex, "hex");
  const keyId = createHmac("sha256", key).update("wayleave key id").digest();
  const fingerprintKey = createHmac("sha256", key).update("wayleave fingerprints").digest();
  const headerOf = (format: number): Buffer =>
    Buffer.from([format, ...keyId.subarray(0, HEADER_BYTES - 1)]);

  return {
    seal(value) {
      const json = JSON.stringify(value ?? null);
      const isLong = json.length >= COMPRESS_FROM_LENGTH;
      const header = headerOf(isLong ? COMPRESSED : PLAIN);
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(header);
      const body = cipher.update(isLong ? compress(json) : Buffer.from(json));
      // A copy, because a small Buffer is a window on memory that it shares with others.
      return new Uint8Array(
        Buffer.concat([header, nonce, body, cipher.final(), cipher.getAuthTag()]),
      );
    },

    open(bytes) {
      const bodyStart = HEADER_BYTES + NONCE_BYTES;
      const [format] = bytes;
      if (format !== PLAIN && format !== COMPRESSED) throw damaged();
      if (bytes.length < bodyStart + TAG_BYTES) throw damaged();
      const header = headerOf(format);
      if (!header.equals(bytes.subarray(0, HEADER_BYTES))) throw wrongKey();
      const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(HEADER_BYTES, bodyStart))
        .setAAD(header)
        .setAuthTag(bytes.subarray(-TAG_BYTES));
      try {
        const encrypted = bytes.subarray(bodyStart, -TAG_BYTES);
        const body = Buffer.concat([decipher.update(encrypted), decipher.final()]);
        return JSON.parse(format === PLAIN ? body.toString("utf8") : decompress(body)) as unknown;
      } catch {
        throw damaged();
      }
    },

    fingerprint(text) {
      const hash = createHmac("sha256", fingerprintKey).update(text).digest();
      // The 53 bits that a number holds.
      return Number(hash.readBigUInt64BE() >> 11n);
    },
  };
}

/** Whether this database has been bound to a key. */
export async function hasKey(prisma: Queryable): Promise<boolean> {
  return (await prisma.memo.count({ where: { key: CANARY_MEMO } })) > 0;
}

/** Binds a new database to this key, and refuses any other key ever after. */
export async function checkKey(prisma: Queryable, cipher: Cipher): Promise<void> {
  const canary = Buffer.from(cipher.seal(CANARY_MEMO)).toString("base64");
  await prisma.memo.createMany({ data: { key: CANARY_MEMO, value: canary }, skipDuplicates: true });
  const { value } = await prisma.memo.findUniqueOrThrow({ where: { key: CANARY_MEMO } });
  if (typeof value !== "string") throw damaged();
  cipher.open(Buffer.from(value, "base64"));
}

/** Only for the transaction that encrypts everything else again. */
export async function rebindKey(tx: Queryable, cipher: Cipher): Promise<void> {
  await tx.memo.deleteMany({ where: { key: CANARY_MEMO } });
  await checkKey(tx, cipher);
}

function wrongKey(): StoreError {
  return new StoreError(
    "wrong_secret_key",
    "This database was encrypted with another secret key. Nothing was changed. " +
      "Set WAYLEAVE_SECRET_KEY to the key that it was first started with, or last rotated to.",
  );
}

function damaged(): StoreError {
  return new StoreError(
    "sealed_data_damaged",
    "An encrypted value in the database has been altered or cut short. Restore it from a backup.",
  );
}
