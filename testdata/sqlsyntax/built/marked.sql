-- All trains.
SELECT id, title FROM trains
