-- AlterTable
ALTER TABLE "person" ADD COLUMN     "legal_entity" TEXT;

-- CreateTable
CREATE TABLE "trip_transaction" (
    "id" TEXT NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "day" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "trip_id" TEXT,
    "person_id" TEXT,
    "department" TEXT,
    "cost_centre" TEXT,
    "legal_entity" TEXT,
    "traveller" TEXT,
    "purpose" TEXT,
    "answers" TEXT,
    "order_key" TEXT NOT NULL,
    "part_id" TEXT,
    "kind" TEXT NOT NULL,
    "supplier" TEXT NOT NULL,
    "vendor" TEXT NOT NULL,
    "route" TEXT NOT NULL,
    "starts_on" TEXT NOT NULL,
    "ends_on" TEXT NOT NULL,
    "confirmation" TEXT NOT NULL,
    "tickets" TEXT[],
    "real" BOOLEAN NOT NULL,
    "in_policy" BOOLEAN,
    "rules" TEXT[],
    "co2_kg" INTEGER,
    "currency" TEXT NOT NULL,
    "amount_minor_units" BIGINT NOT NULL,
    "value_minor_units" BIGINT NOT NULL,
    "tax_minor_units" BIGINT,
    "company_currency" TEXT NOT NULL,
    "rate" DOUBLE PRECISION,
    "company_amount_minor_units" BIGINT,
    "company_value_minor_units" BIGINT,
    "rate_source" TEXT,
    "rate_date" TEXT,

    CONSTRAINT "trip_transaction_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "trip_transaction_at_seq_idx" ON "trip_transaction"("at", "seq");

-- CreateIndex
CREATE INDEX "trip_transaction_trip_id_order_key_idx" ON "trip_transaction"("trip_id", "order_key");

-- CreateIndex
CREATE INDEX "admin_case_trip_id_idx" ON "admin_case"("trip_id");

-- Prisma's schema language cannot state a trigger, so the rest is not generated.
CREATE FUNCTION "public"."refuse_transaction_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'Transactions are append-only: % is refused.', TG_OP;
END
$$;

CREATE TRIGGER "trip_transaction_is_append_only"
  BEFORE UPDATE OR DELETE OR TRUNCATE ON "public"."trip_transaction"
  FOR EACH STATEMENT EXECUTE FUNCTION "public"."refuse_transaction_change"();

-- Lists the trips whose transactions must be filled in from their audit records. That needs the
-- secret key and the settings, so engine/books/fill-in.ts does it before anything else runs.
INSERT INTO "public"."memo" ("key", "value")
SELECT 'unfilled:' || "id", coalesce((
    SELECT jsonb_agg(jsonb_build_object(
      'reference', "reference", 'department', "department", 'costCentre', "cost_centre", 'real', "real"
    ) ORDER BY "bought_on")
    FROM "public"."order_fact" WHERE "trip_id" = "trip"."id"), '[]')
FROM "public"."trip"
WHERE "id" IN (SELECT "trip_id" FROM "public"."order_fact")
   OR "snapshot" -> 'trip' ->> 'purchases' IS DISTINCT FROM '0';
