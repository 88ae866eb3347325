-- Written by hand. Prisma sends and reads times with no offset, so its sessions are now set to UTC.
-- On a server in another zone, what it stored before that is off by the zone's offset. This runs in
-- the server's own zone, and changes nothing where that is UTC.
ALTER TABLE "public"."admin_action" DISABLE TRIGGER "admin_action_is_append_only";

DO $$
DECLARE
  stored record;
BEGIN
  FOR stored IN
    SELECT table_schema, table_name, column_name FROM information_schema.columns
    WHERE data_type = 'timestamp with time zone' AND (
      (table_schema, table_name) = ('sandbox', 'booking')
      OR (table_schema, table_name, column_name) = ('public', 'post', 'created_at')
      OR table_schema = 'public' AND table_name IN (
        'account', 'admin_action', 'authorisation', 'buying_switch', 'console_pass', 'inbound',
        'model_call', 'policy_application', 'preference', 'search_record', 'shared_search', 'trip_fact'))
  LOOP
    EXECUTE format(
      'UPDATE %1$I.%2$I SET %3$I = %3$I::timestamp AT TIME ZONE ''UTC''
       WHERE %3$I <> %3$I::timestamp AT TIME ZONE ''UTC''',
      stored.table_schema, stored.table_name, stored.column_name);
  END LOOP;
END
$$;

ALTER TABLE "public"."admin_action" ENABLE TRIGGER "admin_action_is_append_only";
