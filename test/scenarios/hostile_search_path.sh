#!/usr/bin/env bash
# Objects that shadow the catalog's or the extension's own, first on the caller's search_path, are never used.
source test/scenario.sh

analyst=trapped_analyst_$$
sql -v analyst=$analyst >/dev/null <<'SQL'
\i test/fixtures/full_exam.sql
CREATE ROLE :analyst;
GRANT SELECT ON responses TO :analyst;
CREATE SCHEMA trap;
GRANT USAGE ON SCHEMA trap TO PUBLIC;

-- A twin that raises an error, for each built-in or extension function that PL/pgSQL can imitate.
CREATE TABLE twins AS
SELECT DISTINCT ON (proname, proargtypes) p.oid, format('trap.%I', proname) AS name, oidvectortypes(proargtypes) AS arguments
FROM pg_proc p
WHERE pronamespace IN ('pg_catalog'::regnamespace, 'forensics'::regnamespace)
    AND NOT EXISTS (SELECT FROM pg_type t WHERE t.oid = ANY (proargtypes) AND typtype = 'p'
        AND typname NOT IN ('anyarray', 'anyelement', 'anycompatible', 'anycompatiblearray'));
SELECT string_agg(format($$CREATE FUNCTION %s(%s) RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RAISE ''trapped''; END'$$,
    name, arguments), ';') FROM twins \gexec
SELECT string_agg(format('CREATE OPERATOR trap.%s (FUNCTION = %s, LEFTARG = %s, RIGHTARG = %s)',
    oprname, name, oprleft::regtype, oprright::regtype), ';')
FROM pg_operator JOIN twins ON twins.oid = oprcode WHERE oprkind = 'b' AND pg_operator.oid < 16384 \gexec
SQL

# trapped: runs its input behind empty temporary twins of the tables, and false twins of some types.
trapped() {
  sql -v analyst=$analyst -f <(
    cat <<'SQL'
SELECT format('CREATE TEMP TABLE %I ()', relname) FROM pg_class
WHERE relkind IN ('r', 'v') AND (relnamespace = 'forensics'::regnamespace
    OR relname IN ('responses', 'pg_class', 'pg_roles', 'pg_extension', 'pg_attribute', 'pg_constraint', 'pg_type'))
UNION ALL
SELECT format('CREATE DOMAIN pg_temp.%s AS pg_catalog.bool', name) FROM unnest('{text,float8,jsonb,regclass,oid}'::text[]) name \gexec
SET search_path = pg_temp, trap, pg_catalog;
SQL
  ) -f - 2>&1
}

contains "$(trapped <<<"SELECT 1 = 1" || true)" trapped 'the trap works'

work() {
  cat <<SQL
CALL public.set_up_exam('$1');
SELECT forensics.grant_exam('$1', '$analyst', 'analyze');
SET ROLE $analyst;
SELECT forensics.calibrate_exam('$1');
SELECT forensics.analyze_exam('$1') AS run \gset
SELECT forensics.monitor_exam('$1') AS run \gset
SELECT forensics.record_decision('$1', 'dismissed', item => '1') AS decision \gset
SELECT input_changed, settings_changed FROM forensics.check_run('$1');
SELECT forensics.prune_runs('$1', 'infinity');
SELECT examinee, attempt, status, p_value, reason, decision FROM forensics.flagged_examinees ORDER BY 1, 2;
SELECT item, status, p_value, reason, decision FROM forensics.flagged_items ORDER BY 1;
SELECT * FROM forensics.person_fit('$1');
SELECT * FROM forensics.zrt_counts('$1');
SELECT * FROM forensics.flag_rates('$1', 'centre');
SELECT forensics.exam_report('$1') AS exam_page \gset
SELECT forensics.sitting_report('$1', examinee, attempt) AS page FROM forensics.flagged_examinees LIMIT 1 \gset
RESET ROLE;
SELECT forensics.erase_examinee('$1', 'real-1-id');
SELECT forensics.revoke_exam('$1', '$analyst');
SELECT forensics.drop_exam('$1');
\echo done
SQL
}

expected=$(work plain | sql 2>&1)
contains "$expected" flagged 'the workflow finds the leak'
is "$(work hostile | trapped | diff - <(echo "$expected") | head)" '' 'and gives the same under a hostile search_path'

finish
