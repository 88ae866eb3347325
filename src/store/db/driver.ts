// What PostgreSQL and the embedded database each provide, before Prisma is put on top.
import type { ConstructorOptions } from "pg-boss";
import type { Prisma } from "../generated/client.js";
import type { Session } from "./migrations.js";
import type { StoreError } from "./store-error.js";

/** `directUrl` is the same database without the connection pooler that `url` may lead to. */
export type PostgresLocation = { url: string; directUrl?: string };
export type EmbeddedLocation = { dataDir: string } | { memory: true };

export type Driver = {
  adapter: NonNullable<Prisma.PrismaClientOptions["adapter"]>;
  kind: "postgres" | "embedded";
  /** Reached through a connection pooler, such as PgBouncer. */
  isPooled: boolean;
  /** The locked folder, for an embedded database on disk. */
  dataDir: string | null;
  /** Runs one statement, outside any transaction, and keeps it prepared where it can. */
  prepared: Session;
  /** How the queue reaches this database. */
  queueOptions: ConstructorOptions;
  /** How it listens for other replicas. Null where there are none, or a pooler is the only way in. */
  listenOptions: ConstructorOptions | null;
  /** False, within about two seconds, while the database is away. */
  ping(): Promise<boolean>;
  /** Why a database that answers takes no writes, as on a full disk. Null while it takes them. */
  writeRefusal(): Promise<StoreError | null>;
  /** Resolves if the embedded engine dies. Only a new start can use the database after that. */
  crashed: Promise<StoreError>;
  close(): Promise<void>;
};

/** A backup of the embedded database keeps changed rows in a schema whose name starts with this. */
export const SNAPSHOT_SCHEMA_PREFIX = "backup_snapshot_";
