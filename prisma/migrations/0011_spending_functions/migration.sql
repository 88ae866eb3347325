-- A shared search's answer is now compressed. Those stored before are no longer shared, but their
-- rows still say which trip has each search's one order.
UPDATE "shared_search" SET "key" = NULL;

-- AlterTable
ALTER TABLE "shared_search" DROP COLUMN "answer",
ADD COLUMN     "compressed" BYTEA;

-- The rest is written by hand. A cap is a sum over many rows, so replicas check it one at a time,
-- under a lock that lasts until they commit. A plain statement reads the data as it was before it
-- waited for the lock, but each statement inside a function reads it afresh. Sequential scans are
-- off because a plan is kept, and may have been made while the table was empty.

-- Records a search that is about to be paid for, or else the limit that has no room for it, and
-- returns that outcome. Budgets are in millionths of a dollar, and a null one is no limit.
CREATE FUNCTION "public"."charge_search"(
  _trip_id text, _person_id text, _supplier text, _kind text, _at timestamptz, _cost integer,
  _company_hour bigint, _company_day bigint, _person_hour bigint, _person_day bigint,
  _most_a_trip integer
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  _outcome text;
BEGIN
  PERFORM pg_advisory_xact_lock(87650001);
  SELECT CASE
    WHEN coalesce(sum(micro_usd) FILTER (WHERE in_hour), 0) + _cost > _company_hour
      OR coalesce(sum(micro_usd), 0) + _cost > _company_day
      THEN 'over_cap'
    WHEN count(*) FILTER (WHERE trip_id = _trip_id AND supplier = _supplier AND outcome = 'called')
      >= _most_a_trip
      THEN 'trip_limit'
    -- Any of a person's share that is left will do, so a share smaller than a search still buys one.
    WHEN _person_id IS NOT NULL AND (
      coalesce(sum(micro_usd) FILTER (WHERE person_id = _person_id AND in_hour), 0) >= _person_hour
      OR coalesce(sum(micro_usd) FILTER (WHERE person_id = _person_id), 0) >= _person_day)
      THEN 'person_limit'
    ELSE 'called' END
  INTO _outcome
  FROM (
    SELECT *, at > _at - interval '1 hour' AS in_hour
    FROM search_record WHERE at > _at - interval '24 hours'
  ) AS recent;

  INSERT INTO search_record (trip_id, person_id, supplier, kind, outcome, micro_usd, at)
  VALUES (_trip_id, _person_id, _supplier, _kind, _outcome,
          CASE _outcome WHEN 'called' THEN _cost ELSE 0 END, _at);
  RETURN _outcome;
END
$$;

-- Records a purchase in place of any with the same key, unless buying is paused or it passes a cap.
--   _amounts: [{currency, amountMinorUnits}]
--   _caps:    [{whose, period, since, allowances: {CURRENCY: {limit, rate}}}]
-- The answer's kind is ok, paused, over_cap, or needs_rates if a cap has no allowance for a currency.
CREATE FUNCTION "public"."authorise_purchase"(
  _lock integer, _key text, _person_id text, _trip_id text, _real boolean, _at timestamptz,
  _amounts jsonb, _caps jsonb
) RETURNS jsonb LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  _cap record;
  _share numeric;
  _unrated text[] := '{}';
BEGIN
  PERFORM pg_advisory_xact_lock(_lock);
  IF (SELECT paused FROM buying_switch ORDER BY seq DESC LIMIT 1) THEN
    RETURN jsonb_build_object('kind', 'paused');
  END IF;

  FOR _cap IN
    SELECT * FROM jsonb_to_recordset(_caps) AS (whose text, period text, since timestamptz, allowances jsonb)
  LOOP
    -- Half of a cap's dollars and half of its euros use the whole of it. No amount is rounded down
    -- to nothing, and any amount at all passes a limit of zero.
    SELECT sum(CASE "limit" WHEN 0 THEN 2 ELSE greatest(1, round(total * rate)) / "limit" END),
           _unrated || array_agg(currency) FILTER (WHERE rate IS NULL)
    INTO _share, _unrated
    FROM (
      SELECT currency, sum(amount) AS total FROM (
        SELECT currency, amount_minor_units AS amount FROM authorisation
        WHERE at > _cap.since AND "real" = _real AND key <> _key
          AND (_cap.whose = 'company' OR person_id = _person_id)
        UNION ALL
        SELECT * FROM jsonb_to_recordset(_amounts) AS (currency text, "amountMinorUnits" bigint)
      ) AS amounts GROUP BY currency
    ) AS totals
    LEFT JOIN jsonb_to_record(_cap.allowances -> currency) AS allowance ("limit" numeric, rate numeric)
      ON true;
    IF _share > 1 THEN
      RETURN jsonb_build_object('kind', 'over_cap', 'whose', _cap.whose, 'period', _cap.period);
    END IF;
  END LOOP;
  IF _unrated <> '{}' THEN
    RETURN jsonb_build_object('kind', 'needs_rates', 'currencies', ARRAY(SELECT DISTINCT unnest(_unrated)));
  END IF;

  -- No cap looks back further than a day.
  DELETE FROM authorisation WHERE key = _key OR at < _at - interval '48 hours';
  INSERT INTO authorisation (key, currency, amount_minor_units, person_id, trip_id, "real", at)
  SELECT _key, currency, "amountMinorUnits", _person_id, _trip_id, _real, _at
  FROM jsonb_to_recordset(_amounts) AS (currency text, "amountMinorUnits" bigint);
  RETURN jsonb_build_object('kind', 'ok');
END
$$;
