-- DropIndex
DROP INDEX "order_fact_bought_on_trip_id_reference_idx";

-- DropIndex
DROP INDEX "order_fact_credit_minor_units_idx";

-- DropIndex
DROP INDEX "order_fact_monthly_idx";

-- DropIndex
DROP INDEX "order_fact_route_idx";

-- Only the day in UTC was kept. Its noon is on the same day in nearly every zone.
ALTER TABLE "order_fact" RENAME COLUMN "bought_on" TO "bought_at";
ALTER TABLE "order_fact" ALTER COLUMN "bought_at" TYPE TIMESTAMPTZ(3) USING ("bought_at" || 'T12:00:00Z')::timestamptz;

-- AlterTable
ALTER TABLE "order_fact" DROP COLUMN "charged_minor_units",
DROP COLUMN "confirmation",
DROP COLUMN "cost_centre",
DROP COLUMN "credit_minor_units",
DROP COLUMN "department",
DROP COLUMN "month",
DROP COLUMN "route";

-- AlterTable
ALTER TABLE "transaction_answers" ADD COLUMN     "policy_version" TEXT;

-- AlterTable
ALTER TABLE "trip_fact" DROP COLUMN "month";

-- CreateIndex
CREATE INDEX "order_fact_bought_at_idx" ON "order_fact"("bought_at");
