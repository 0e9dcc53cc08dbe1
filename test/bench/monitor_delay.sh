#!/usr/bin/env bash
# False alarms in clean years of daily looks, and the delay to a flag beside van der Linden & Belov's combined test.
#
# The published test has every advantage: exact models, true parameters, abilities and speeds, and for each leak the
# best of three window lengths. Its threshold is the smallest p-value that it gave in the clean years, the laxest
# under which it too raises no false alarm in them.
set -euo pipefail
source test/bench/lib.sh

sql -v years="${YEARS:-10}" -v trials="${TRIALS:-5}" <<'SQL'
SET search_path = public, forensics;
CREATE TABLE flags (trial text, item integer, sitting bigint, day integer);
CREATE TABLE looks (trial text, item integer, span integer, day integer, log_p float8);
CREATE TABLE leaked (trial text, item integer);

-- 20 sittings a day on 60 items, the first 30 days being the reference. A leak starts on day 60.
CREATE PROCEDURE run(trial text, seed integer, days integer, leaks leak_design[], textbook boolean) LANGUAGE plpgsql AS $$
BEGIN
    DROP TABLE IF EXISTS stream, responses;
    CREATE UNLOGGED TABLE stream AS SELECT *, taken_at::date - '2020-01-01' AS day
    FROM simulate_exam(examinees => 20 * days, items => 60, days => days, reference_share => 30.0 / days, seed => seed,
        leaks => leaks, textbook => textbook, first_day => '2020-01-01');
    CREATE INDEX ON stream (day);
    CREATE UNLOGGED TABLE responses AS SELECT * FROM stream WHERE day < 30;
    CREATE INDEX ON responses (taken_at);
    PERFORM drop_exam('bench', if_exists => true),
        register_exam('bench', 'responses', taken_at => 'taken_at', reference => 'is_reference');
    FOR today IN 30..days - 1 LOOP
        INSERT INTO responses SELECT * FROM stream WHERE day = today;
        PERFORM monitor_exam('bench');
        INSERT INTO flags SELECT trial, item::integer, NULL, today FROM flagged_items
        UNION ALL SELECT trial, NULL, sitting_id, today FROM flagged_examinees;
        COMMIT;
    END LOOP;
    INSERT INTO leaked SELECT DISTINCT trial, item FROM stream WHERE item_leak > 0;
    INSERT INTO looks
    WITH daily AS MATERIALIZED (
        SELECT item, day, item_compromise_summary(score = 1, p_correct(ability, a, b, c), rt_residual(rt, speed, alpha, beta))
        FROM stream WHERE textbook AND day >= 30 GROUP BY 1, 2)
    SELECT trial, item, span, day + back, (item_compromise_test(rollup(item_compromise_summary))).log_p_value
    FROM daily, unnest('{3,10,30}'::integer[]) span, generate_series(0, span - 1) back
    WHERE day + back < days GROUP BY 2, 3, 4;
END
$$;

SELECT format($$CALL run('clean %s', %1$s, 395, '{}', %L)$$, seed, seed % 2 = 0) FROM generate_series(1, :years) seed \gexec
CREATE TABLE designs (share, items, gain) AS VALUES (0.1, 15, 1.25), (0.05, 15, 1.25), (0.1, 15, 0.6);
SELECT format($$CALL run(%L, %s, 120, ARRAY[simulated_leak(%s, %s, %s, start_day => 60)], true)$$,
    concat(designs, seed), seed, items, share, gain)
FROM designs, generate_series(101, 100 + :trials) seed \gexec

SELECT format('| monitor_exam, %s clean years: years with a flag on an item; on a sitting | %s; %s | | | 5%%; 1%% of years |',
    :years, count(DISTINCT trial) FILTER (WHERE item IS NOT NULL), count(DISTINCT trial) FILTER (WHERE item IS NULL))
FROM flags WHERE trial LIKE 'clean%';

-- An item that is never flagged counts as 61 days.
WITH threshold AS (SELECT span, min(log_p) AS log_p FROM looks WHERE trial LIKE 'clean%' GROUP BY span),
delays AS (
    SELECT d.*, t.span,
        avg(coalesce((SELECT min(day) FROM flags f WHERE (f.trial, f.item) = (l.trial, l.item) AND day >= 60), 120) - 59) AS ours,
        avg(coalesce(first.day, 120) - 59) AS theirs
    FROM designs d JOIN leaked l ON starts_with(l.trial, d::text) CROSS JOIN threshold t
    LEFT JOIN (
        SELECT trial, item, span, min(day) AS day FROM looks k JOIN threshold t USING (span)
        WHERE day >= 60 AND k.log_p < t.log_p GROUP BY 1, 2, 3) first
        ON (first.trial, first.item, first.span) = (l.trial, l.item, t.span)
    GROUP BY 1, 2, 3, 4)
SELECT DISTINCT ON (share, items, gain)
    format('| Mean days to flag an item: %s%% know %s items, delta %s | %s | published test over %s days: %s | %s× | 2× |',
        round(100 * share), items, gain, round(ours, 1), span, round(theirs, 1), round(theirs / ours, 1))
FROM delays ORDER BY share, items, gain, theirs;
SQL
