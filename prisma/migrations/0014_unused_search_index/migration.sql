-- DropIndex
DROP INDEX "search_record_trip_id_idx";
