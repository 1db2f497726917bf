-- The schema of the cases of the rules about SQL.
CREATE TYPE fare AS ENUM ('single', 'return');
CREATE DOMAIN cents AS bigint NOT NULL;

CREATE TABLE yards (
    id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    city text NOT NULL UNIQUE
);

CREATE TABLE trains (
    id       bigserial PRIMARY KEY,
    label    text NOT NULL,
    seats    integer NOT NULL DEFAULT 0,
    yard_id bigint REFERENCES yards ON DELETE SET NULL,
    livery   text,
    built    date NOT NULL DEFAULT now()
);

CREATE TABLE tickets (
    id       uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    train_id bigint NOT NULL REFERENCES trains,
    holder   text NOT NULL,
    origin   text NOT NULL DEFAULT '',
    terminus text NOT NULL DEFAULT '',
    kind     fare NOT NULL DEFAULT 'single',
    price    numeric NOT NULL DEFAULT 0,
    paid     boolean NOT NULL DEFAULT false,
    stops    text[] NOT NULL DEFAULT '{}',
    extras   jsonb NOT NULL DEFAULT '{}',
    sold_at  timestamptz NOT NULL DEFAULT now(),
    used_at  timestamptz,
    remark   text
);

CREATE TABLE carriages (id bigint PRIMARY KEY);
CREATE TABLE signals (id bigint PRIMARY KEY, aspect text NOT NULL);
