-- jsonb takes about a quarter more room than the same JSON as text. This rewrites both tables.

-- AlterTable
ALTER TABLE "audit_record" ALTER COLUMN "entry" SET DATA TYPE JSON;

-- AlterTable
ALTER TABLE "trip" ALTER COLUMN "snapshot" SET DATA TYPE JSON;
