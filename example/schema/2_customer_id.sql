ALTER TABLE orders RENAME customer TO customer_id;
