-- AlterTable
ALTER TABLE "trip_transaction" ADD COLUMN     "trips_booked" SMALLINT NOT NULL DEFAULT 0,
ADD COLUMN     "trips_in_policy" SMALLINT NOT NULL DEFAULT 0;
