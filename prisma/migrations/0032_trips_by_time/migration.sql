-- CreateIndex
CREATE INDEX "trip_created_at_id_idx" ON "trip"("created_at", "id");
