SELECT no_plan();

SELECT is(forensics.p_correct(1, 2, 1, 0.25), 0.625::float8, 'halfway above guessing at the difficulty');
SELECT throws_ok('SELECT forensics.p_correct(0, 1, 0, 2)', '22023', 'c must be between 0 and 1');

SELECT * FROM finish();
