ALTER TABLE trains RENAME COLUMN label TO title;
ALTER TABLE trains DROP COLUMN livery;
ALTER TABLE carriages RENAME TO coaches;

CREATE VIEW sales AS SELECT train_id, count(*) AS sold FROM tickets GROUP BY train_id;

CREATE FUNCTION fill_aspect() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.aspect := 'red';
    RETURN NEW;
END $$;
CREATE TRIGGER fill BEFORE INSERT ON signals FOR EACH ROW EXECUTE FUNCTION fill_aspect();
