-- DropIndex
DROP INDEX "listing_trip_id_idx";

-- AlterTable
ALTER TABLE "listing" ADD COLUMN     "compressed" BYTEA,
ALTER COLUMN "body" DROP NOT NULL;
