CREATE TABLE stock (
    item text PRIMARY KEY,
    n    integer NOT NULL,
    seen timestamptz
);

CREATE TABLE orders (
    id       uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    customer text NOT NULL,
    item     text NOT NULL REFERENCES stock,
    shipped  boolean NOT NULL DEFAULT false
);
