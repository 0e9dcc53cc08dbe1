-- Makes an all-text table with the columns in a file's header, and registers it while it is still empty.

CREATE TEMP VIEW fields AS
SELECT place, btrim(regexp_replace(field[1], '"(")?', '\1', 'g')) AS name
FROM header,
    -- As an escape, since a separator such as | means something in a pattern.
    format('\u%s', lpad(to_hex(ascii(:'delimiter')), 4, '0')) separator,
    regexp_matches(ltrim(line, U&'\FEFF') || :'delimiter', format('((?:"[^"]*"|[^"%s])*)%1$s', separator), 'g')
        WITH ORDINALITY AS found(field, place)
WHERE number = 1;

SELECT format('CREATE UNLOGGED TABLE responses (%s)',
    string_agg(format('%I text', coalesce(nullif(name, ''), 'column ' || place)), ', ' ORDER BY place))
FROM fields \gexec

-- A long file's optional columns are used if they have these names, unless the options say otherwise.
SELECT format('SELECT forensics.register_exam(%s)',
    concat_ws(', ', $$'demo', 'responses'$$, nullif(:'options', ''),
        string_agg(format('%s => %L', argument, name), ', ' ORDER BY argument))) AS registration
FROM fields
JOIN (VALUES ('attempt', 'attempt'), ('choice', 'choice'), ('item_position', 'item_position'),
    ('reference', 'is_reference')) usual(argument, usual_name) ON lower(name) = usual_name
WHERE :'options' !~* ('\m(' || argument || '\s*=>|item\s*=>\s*null)') \gset

\echo :registration;
\echo
:registration \g /dev/null
