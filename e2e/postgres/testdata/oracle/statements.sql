-- Valid statements on schema.sql, which the test mutates.

-- Plain queries
SELECT id, name, mail FROM customers WHERE id = $1;
SELECT * FROM orders WHERE customer_id = $1 AND state <> 'sent' ORDER BY created_at DESC LIMIT $2 OFFSET $3;
SELECT c.*, c.name AS title FROM public.customers AS c WHERE c.active IS TRUE AND c.mail ILIKE $1;
SELECT DISTINCT state FROM orders ORDER BY 1;
SELECT DISTINCT ON (customer_id) customer_id, id, total FROM orders ORDER BY customer_id, created_at DESC NULLS LAST;
SELECT sku, "Group", price * stock AS worth FROM products WHERE price BETWEEN $1 AND $2 ORDER BY worth, sku;
SELECT kind, operator, audit.events.took FROM audit.events WHERE events.order_id = ANY($1);
SELECT id FROM orders WHERE (created_at, id) < ($1, $2) ORDER BY created_at, id FETCH FIRST 5 ROWS ONLY;
SELECT o.id, o.token FROM orders o WHERE o.state IN ('new', 'paid') FOR UPDATE OF o SKIP LOCKED;
SELECT ctid, xmin, id FROM ONLY products TABLESAMPLE SYSTEM (50);
TABLE items;

-- Expressions
SELECT CASE WHEN stock = 0 THEN 'none' WHEN stock < 5 THEN 'few' ELSE title END, coalesce(title, sku), nullif(stock, 0) FROM products;
SELECT profile ->> 'city' AS city, profile #> '{a,b}', tags[1], tags[2:3] FROM customers WHERE profile @> $1 AND $2 = ANY(tags);
SELECT extract(year FROM created_at)::int, created_at AT TIME ZONE 'UTC', cast(total AS bigint), date_trunc('day', created_at) FROM orders;
SELECT substring(name FROM 1 FOR 3), trim(both ' ' FROM name), position('a' IN name), name COLLATE "C" FROM customers;
SELECT (home).city, (c.home).street, (c).name, row_to_json(c) FROM customers c;
SELECT (c.home).*, c.id FROM customers c;
SELECT c.to_jsonb, c.label, label(c), label(c.*) FROM customers c WHERE c.created_at > now() - interval '1 day';
SELECT ARRAY[id, stock], ROW(sku, title), greatest(price, 1), current_date FROM products WHERE retired IS NOT DISTINCT FROM $1;
SELECT jsonb_build_object('id', id, 'name', name), make_interval(days => id::int) FROM customers WHERE profile ? 'vip';
SELECT now(), $1::text AS given, 1 + 2;

-- Joins
SELECT c.name, o.total FROM customers c JOIN orders o ON o.customer_id = c.id WHERE o.state = $1;
SELECT name, total, quantity FROM customers c LEFT JOIN orders o ON c.id = customer_id LEFT JOIN items i ON i.order_id = o.id;
SELECT customers.id, orders.id FROM customers, orders WHERE customers.id = orders.customer_id;
SELECT a.name, b.name AS referred_by FROM customers a RIGHT JOIN customers b ON a.referrer = b.id;
SELECT product_id, sold, quantity FROM sales FULL JOIN items USING (product_id);
SELECT * FROM items JOIN audit.events e USING (order_id) WHERE kind = $1;
SELECT * FROM items NATURAL JOIN sales;
SELECT j.sku, j.quantity FROM (items i JOIN products p ON p.id = i.product_id) AS j WHERE j.stock > 0;
SELECT u.product_id, s.sold FROM items JOIN sales s USING (product_id) AS u;
SELECT c.id, p.sku FROM customers c CROSS JOIN products p, orders o JOIN items i ON i.order_id = o.id WHERE o.customer_id = c.id;
SELECT o.id, i.note FROM orders o LEFT JOIN (items i JOIN products p ON p.id = i.product_id) ON i.order_id = o.id;
SELECT x.a, x.b, x.quantity FROM items AS x (a, b);

-- Groups and windows
SELECT customer_id, count(*), sum(total) AS spent FROM orders GROUP BY customer_id HAVING sum(total) > $1 ORDER BY spent DESC;
SELECT date_trunc('month', created_at) AS month, count(*) FILTER (WHERE state = 'paid') FROM orders GROUP BY month ORDER BY 1, 2;
SELECT state, customer_id, grouping(state), max(total) FROM orders GROUP BY ROLLUP (state, customer_id);
SELECT "Group", retired, avg(price) FROM products GROUP BY GROUPING SETS (("Group", retired), ());
SELECT string_agg(DISTINCT title, ',' ORDER BY title), percentile_cont(0.5) WITHIN GROUP (ORDER BY price) FROM products;
SELECT id, row_number() OVER (PARTITION BY customer_id ORDER BY created_at), lag(total, 1) OVER (ORDER BY id) FROM orders;
SELECT id, sum(total) OVER w, rank() OVER (w ORDER BY total) FROM orders WINDOW w AS (PARTITION BY state);
SELECT avg(price) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM products;
SELECT c.id, coalesce(json_agg(o.* ORDER BY o.id) FILTER (WHERE o.id IS NOT NULL), '[]') FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id;

-- Subqueries
SELECT name FROM customers c WHERE EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id AND total > $1);
SELECT sku FROM products WHERE id NOT IN (SELECT product_id FROM items WHERE quantity > stock);
SELECT name, (SELECT max(total) FROM orders o WHERE o.customer_id = customers.id) AS best FROM customers;
SELECT note FROM items WHERE (order_id, quantity) IN (SELECT id, 1 FROM orders);
SELECT id, ARRAY(SELECT quantity FROM items WHERE order_id = orders.id) FROM orders WHERE total >= ALL (SELECT price FROM products);
SELECT t.state, t.count FROM (SELECT state, count(*) FROM orders GROUP BY state) t WHERE count > 1;
SELECT n, m FROM (SELECT id, name FROM customers) AS s (n, m) ORDER BY m;
SELECT * FROM (SELECT o.*, rank() OVER (ORDER BY total) AS place FROM orders o) ranked WHERE place <= 3 AND state = 'new';
SELECT s.coalesce, s.id, s.case FROM (SELECT coalesce(title, ''), id::text, CASE WHEN stock > 0 THEN 1 END FROM products) s;
SELECT v.id, v.word, column3 FROM (VALUES (1, 'a', true), (2, 'b', false)) AS v (id, word);
SELECT EXISTS (SELECT FROM customers WHERE mail = $1);

-- Lateral items and functions
SELECT c.name, latest.total FROM customers c, LATERAL (SELECT total FROM orders WHERE customer_id = c.id ORDER BY id LIMIT 1) latest;
SELECT o.id, n.sum FROM orders o LEFT JOIN LATERAL (SELECT sum(quantity) FROM items i WHERE i.order_id = o.id) n ON true;
SELECT c.id, tag FROM customers c, unnest(c.tags) AS tag;
SELECT t.tag, t.n, name FROM customers CROSS JOIN unnest(tags) WITH ORDINALITY AS t (tag, n);
SELECT day, count(o.id) FROM generate_series($1::date, $2::date, '1 day') day LEFT JOIN orders o ON o.created_at::date = day GROUP BY day;
SELECT e.key, e.value, c.name FROM customers c, jsonb_each_text(c.profile) e;
SELECT r.sku, r.amount FROM jsonb_to_recordset($1) AS r (sku text, amount int) JOIN products p ON p.sku = r.sku;
SELECT t.title, p.price FROM top_products(3) t JOIN products p USING (id);
SELECT a, b FROM ROWS FROM (generate_series(1, 2), unnest(ARRAY['x'])) AS z (a, b);

-- Set operations
SELECT id, name FROM customers UNION ALL SELECT id, title FROM products ORDER BY name LIMIT 10;
SELECT customer_id FROM orders EXCEPT SELECT referrer FROM customers INTERSECT SELECT order_id FROM items;
(SELECT id, total FROM orders ORDER BY total LIMIT 1) UNION (SELECT id, price FROM products) ORDER BY 2;
SELECT u.kind, count(*) FROM (SELECT kind, id FROM audit.events UNION SELECT note, order_id FROM items) u GROUP BY u.kind;
SELECT * FROM orders UNION SELECT * FROM open_orders;
VALUES (1, 'one'), (2, 'two') ORDER BY column1;

-- WITH
WITH big AS (SELECT id, customer_id FROM orders WHERE total > $1) SELECT name, big.id FROM big JOIN customers c ON c.id = big.customer_id;
WITH a (x, y) AS MATERIALIZED (SELECT id, price FROM products), b AS (SELECT x, y * 2 AS z FROM a) SELECT a.y, z FROM a JOIN b USING (x);
WITH orders AS (SELECT id, total AS due FROM orders) SELECT id, due FROM orders;
WITH RECURSIVE chain AS (SELECT id, referrer, 1 AS depth FROM customers WHERE id = $1 UNION ALL SELECT c.id, c.referrer, chain.depth + 1 FROM customers c JOIN chain ON c.id = chain.referrer) SELECT id, depth FROM chain;
WITH RECURSIVE t (id, up) AS (SELECT id, referrer FROM customers UNION SELECT c.id, c.referrer FROM customers c, t WHERE c.id = t.up) CYCLE id SET looped USING path SELECT id, looped, path FROM t;
WITH gone AS (DELETE FROM items WHERE order_id = $1 RETURNING order_id, note) INSERT INTO audit.events (order_id, kind) SELECT order_id, note FROM gone;
WITH made AS (INSERT INTO orders (customer_id) VALUES ($1) RETURNING *) SELECT made.id, c.name FROM made, customers c WHERE c.id = made.customer_id;
WITH next AS (SELECT id FROM orders WHERE state = 'new' LIMIT 1 FOR UPDATE) UPDATE orders o SET state = 'paid' FROM next WHERE o.id = next.id RETURNING o.id, total;

-- Views
SELECT name, spent, count FROM spending WHERE customer_id = $1;
SELECT s.*, o.token FROM spending s JOIN open_orders o USING (customer_id);
UPDATE open_orders SET total = $2 WHERE id = $1;
INSERT INTO open_orders (customer_id, total) VALUES ($1, $2);

-- INSERT
INSERT INTO customers (name, mail, tags) VALUES ($1, $2, $3) RETURNING id, created_at;
INSERT INTO items VALUES ($1, $2, 3, NULL);
INSERT INTO products (sku, title, price) VALUES ('b', 'B', 1), ('c', DEFAULT, 2.5);
INSERT INTO audit.events (order_id, kind, operator) SELECT id, state::text, $1 FROM orders RETURNING *;
INSERT INTO items (order_id, product_id, quantity) SELECT * FROM unnest($1::bigint[], $2::int[], $3::int[]);
INSERT INTO customers (name, home.city, home.street, tags[1]) VALUES ($1, $2, $3, $4);
INSERT INTO customers (name, mail) VALUES ($1, $2) ON CONFLICT (mail) DO UPDATE SET name = excluded.name WHERE customers.active RETURNING id, xmax = 0 AS inserted;
INSERT INTO items AS i (order_id, product_id, quantity) VALUES ($1, $2, $3) ON CONFLICT (product_id, order_id) DO UPDATE SET quantity = i.quantity + excluded.quantity, note = NULL;
INSERT INTO items (order_id, product_id, quantity) VALUES (1, 1, 1) ON CONFLICT ON CONSTRAINT items_key DO NOTHING;
INSERT INTO products (sku, stock) VALUES ($1, $2) ON CONFLICT (sku) WHERE retired IS NULL DO UPDATE SET (stock, price) = (excluded.stock, excluded.price);
INSERT INTO products (sku, title) VALUES ($1, $2) ON CONFLICT (lower(title)) DO NOTHING;
INSERT INTO orders (customer_id, total) VALUES ((SELECT min(id) FROM customers), $1) ON CONFLICT DO NOTHING;

-- UPDATE, DELETE and MERGE
UPDATE customers SET name = $2, mail = lower($3), active = NOT active WHERE id = $1;
UPDATE products p SET stock = p.stock - i.quantity FROM items i WHERE i.product_id = p.id AND i.order_id = $1 RETURNING p.sku, i.quantity;
UPDATE orders SET (total, state) = (SELECT sum(quantity), 'paid'::status FROM items WHERE order_id = orders.id) WHERE id = $1;
UPDATE products SET (title, price) = ROW($1, $2), retired = DEFAULT WHERE sku = $3 RETURNING *;
UPDATE customers SET tags[1] = $1, tags[2] = $2, home.city = $3, profile['a'] = '1';
UPDATE products SET price = v.price FROM (VALUES (1, 2.0), (2, 3.0)) v (id, price) WHERE products.id = v.id;
DELETE FROM audit.events WHERE took > interval '1 hour' OR payload IS NULL RETURNING id, kind;
DELETE FROM items i USING orders o, customers c WHERE o.id = i.order_id AND c.id = o.customer_id AND NOT c.active;
MERGE INTO products p USING (SELECT $1::text AS code, $2::int AS n) s ON p.sku = s.code WHEN MATCHED AND n = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET stock = stock + s.n WHEN NOT MATCHED THEN INSERT (sku, stock) VALUES (s.code, n);

-- Forms that the parser lacks
SELECT created_at at, total IS NULL IS TRUE, id = ANY($1) = $2 FROM orders;
SELECT count(*) in, max(took) at FROM audit.events WHERE kind = operator GROUP BY kind;
