ALTER TABLE "public"."lane_claim" ADD COLUMN "arrivals" INTEGER NOT NULL DEFAULT 0;
