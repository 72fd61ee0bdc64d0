/** A number from 0 to `below` - 1 that looks random, and is the same on every run. */
const draw = (seed: string, below: number | string): string => `abs(hashtext(${seed})::bigint) % ${below}`;

/** Queries for the Sandbox that read no table. */
export const madeUp = {
  stores: `SELECT *
FROM (VALUES
  (1, 'Web shop', 'Online', DATE '2016-03-01'),
  (2, 'Beijing Sanlitun', 'North', DATE '2017-05-20'),
  (3, 'Shanghai Jing''an', 'East', DATE '2017-09-09'),
  (4, 'Hangzhou West Lake', 'East', DATE '2019-04-12'),
  (5, 'Shenzhen Bay', 'South', DATE '2020-10-01'),
  (6, 'Chengdu Jinjiang', 'West', DATE '2021-06-18'),
  (7, 'Guangzhou Tianhe', 'South', DATE '2022-11-11'),
  (8, 'Tianjin Riverside', 'North', DATE '2024-01-15')
) AS store (store_id, store_name, region, opened_on)`,

  products: `SELECT n AS product_id, 'SKU-' || (1000 + n) AS sku, style || ' ' || item AS product_name, category,
  price * factor - 0.10 AS list_price
FROM (VALUES
  (0, 'green tea', 'Drinks', 24), (1, 'coffee beans', 'Drinks', 48), (2, 'notebook', 'Stationery', 12),
  (3, 'fountain pen', 'Stationery', 90), (4, 'teapot', 'Kitchen', 120), (5, 'wok', 'Kitchen', 160),
  (6, 'desk lamp', 'Home', 140), (7, 'towel', 'Home', 30), (8, 'backpack', 'Outdoors', 200),
  (9, 'umbrella', 'Outdoors', 45)
) AS item (number, item, category, price)
CROSS JOIN (VALUES ('Basic', 1), ('Classic', 2), ('Select', 3), ('Deluxe', 4)) AS style (style, factor)
CROSS JOIN LATERAL (SELECT number * 4 + factor AS n) AS numbered`,

  customers: `SELECT n AS customer_id,
  (ARRAY['Wang', 'Li', 'Zhang', 'Liu', 'Chen', 'Yang', 'Zhao', 'Huang'])[1 + ${draw("'family' || n", 8)}] || ' ' ||
  (ARRAY['Wei', 'Fang', 'Min', 'Jing', 'Lei', 'Yan', 'Tao', 'Na', 'Jun'])[1 + ${draw("'given' || n", 9)}] AS customer_name,
  (ARRAY['Beijing', 'Shanghai', 'Shanghai', 'Hangzhou', 'Shenzhen', 'Chengdu', 'Wuhan'])[1 + ${draw("'city' || n", 7)}] AS city,
  CASE WHEN n <= 40 THEN 'gold' WHEN n <= 140 THEN 'silver' ELSE 'standard' END AS tier,
  DATE '2022-01-01' + n * 2 AS joined_on
FROM generate_series(1, 400) AS n`,

  orderLines: `WITH placed AS (
  SELECT n AS order_id,
    -- The lesser of two draws favours the first customers and stores.
    1 + least(${draw("'buyer' || n", 400)}, ${draw("'again' || n", 400)}) AS customer_id,
    1 + least(${draw("'store' || n", 8)}, ${draw("'other' || n", 12)}) AS store_id,
    (ARRAY['cancelled', 'placed', 'paid', 'paid', 'shipped'])[1 + least(${draw("'status' || n", 14)}, 4)] AS status,
    TIMESTAMP '2025-01-01 09:00' + greatest(${draw("'day' || n", 90)}, ${draw("'growth' || n", 40)} * (n % 2)) * INTERVAL '1 day'
      + ${draw("'time' || n", 43200)} * INTERVAL '1 second' AS ordered_at
  FROM generate_series(1, \${orders}) AS n
)
SELECT order_id, line_no, customer_id, store_id, product_id,
  1 + ${draw("'units' || order_id || '/' || line_no", 3)} AS quantity,
  (ARRAY[24, 48, 12, 90, 120, 160, 140, 30, 200, 45])[(product_id + 3) / 4] * (1 + (product_id - 1) % 4) - 0.10 AS unit_price,
  status, ordered_at, to_char(ordered_at, 'YYYYMMDD') AS ds
FROM placed
CROSS JOIN generate_series(1, 1 + ${draw("'lines' || order_id", 4)}) AS line_no
CROSS JOIN LATERAL (SELECT 1 + ${draw("'product' || order_id || '/' || line_no", 40)} AS product_id) AS chosen`,
};
