CREATE FUNCTION forensics.drill_exam(
    exam text, items integer, share float8 DEFAULT 0.05, speed_gain float8 DEFAULT 1, recall float8 DEFAULT 0.9,
    trials integer DEFAULT 3, seed bigint DEFAULT 1)
RETURNS TABLE (trial integer, users_planted bigint, users_found bigint, false_examinee_flags bigint,
    items_planted bigint, items_found bigint, false_item_flags bigint)
    AS 'MODULE_PATHNAME', 'forensics_drill_exam' LANGUAGE c STABLE SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.drill_exam IS
    'Plants a leak in a copy of an exam''s responses, and counts what an analysis would flag; stores nothing';

