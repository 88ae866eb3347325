ALTER TABLE "public"."account" ADD COLUMN "shown_at" TIMESTAMPTZ(3);
