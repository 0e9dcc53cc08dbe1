SELECT no_plan();

SELECT is(forensics.p_correct(1, 2, 1, 0.25), 0.625::float8, 'halfway above guessing at the difficulty');
SELECT throws_ok('SELECT forensics.p_correct(0, 1, 0, 2)', '22023', 'c must be between 0 and 1');

SELECT is(forensics.rt_residual(1::smallint, 0.5, 2::real, 4::bigint), -7::float8, 'a fast time has a negative residual');
SELECT is(forensics.rt_residual(rt, 0, 1, 0), NULL, 'no residual for a time of ' || rt)
FROM unnest('{0, -1, NaN, Infinity}'::float8[]) rt;
SELECT throws_ok('SELECT forensics.rt_residual(1, 0, 0, 0)', '22023', 'alpha must be positive and finite');

SELECT * FROM finish();
