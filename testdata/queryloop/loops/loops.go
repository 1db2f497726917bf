package loops

import (
	"context"
	"database/sql"
	"fmt"
	"sync"

	"github.com/georgysavva/scany/v2/pgxscan"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	all = "SELECT id FROM accounts"
	one = "SELECT balance FROM accounts WHERE id = $1"
)

func ids(ctx context.Context, pool *pgxpool.Pool) []int64 {
	rows, _ := pool.Query(ctx, all)
	ids, _ := pgx.CollectRows(rows, pgx.RowTo[int64])
	return ids
}

func Collected(ctx context.Context, pool *pgxpool.Pool) (balance int64) {
	for _, id := range ids(ctx, pool) {
		pool.QueryRow(ctx, one, id).Scan(&balance) // want `pool.QueryRow sends a statement for each row that line \d+ reads`
		pool.QueryRow(ctx, one, id).Scan(&balance)
	}
	return balance
}

func WhileReading(db *sql.DB) (balance int64) {
	rows, _ := db.Query(all)
	for rows.Next() {
		var account struct{ id int64 }
		rows.Scan(&account.id)
		db.QueryRow(one, account.id).Scan(&balance) // want `db.QueryRow sends`
	}
	return balance
}

func Appended(ctx context.Context, pool *pgxpool.Pool) {
	var list []int64
	rows, _ := pool.Query(ctx, all)
	for rows.Next() {
		var id int64
		rows.Scan(&id)
		list = append(list, id)
	}
	for i := 0; i < len(list); i++ {
		pool.Exec(ctx, one, list[i]) // want `pool.Exec sends`
	}
}

func Selected(ctx context.Context, pool *pgxpool.Pool) {
	var list []int64
	pgxscan.Select(ctx, pool, &list, all)
	distinct := map[int64]bool{}
	for _, id := range list {
		distinct[id] = true
	}
	for id := range distinct {
		pool.Exec(ctx, one, id) // want `pool.Exec sends`
	}
}

func Given(ctx context.Context, pool *pgxpool.Pool, list []int64) {
	for _, id := range list {
		pool.Exec(ctx, one, id)
	}
}

func Batched(ctx context.Context, pool *pgxpool.Pool) {
	var batch pgx.Batch
	list := ids(ctx, pool)
	for _, id := range list {
		batch.Queue(one, id)
	}
	results := pool.SendBatch(ctx, &batch)
	defer results.Close()
	for i := range list {
		results.QueryRow().Scan(&list[i])
	}
}

func Chunks(ctx context.Context, pool *pgxpool.Pool) {
	list := ids(ctx, pool)
	for i := 0; i < len(list); i += 100 {
		pool.Exec(ctx, "DELETE FROM accounts WHERE id = ANY($1)", list[i:min(i+100, len(list))])
	}
	var chunk []int64
	for _, id := range list {
		if chunk = append(chunk, id); len(chunk) == 100 {
			pool.Exec(ctx, "DELETE FROM accounts WHERE id = ANY($1)", chunk)
			chunk = nil
		}
	}
}

func Jobs(ctx context.Context, pool *pgxpool.Pool) {
	for _, id := range ids(ctx, pool) {
		pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, one, id)
			return err
		})
	}
}

func Search(ctx context.Context, pool *pgxpool.Pool, wanted int64) {
	for _, id := range ids(ctx, pool) {
		if id == wanted {
			pool.Exec(ctx, one, id)
			return
		}
	}
}

func Outcomes(ctx context.Context, pool *pgxpool.Pool, deliver func(int64) error) {
	for _, id := range ids(ctx, pool) {
		if deliver(id) != nil {
			pool.Exec(ctx, "UPDATE accounts SET balance = 0 WHERE id = $1", id)
		}
	}
}

func Partitions(ctx context.Context, pool *pgxpool.Pool) {
	for _, id := range ids(ctx, pool) {
		pool.Exec(ctx, fmt.Sprintf("DROP TABLE accounts_%d", id))
	}
}

func Writes(ctx context.Context, pool *pgxpool.Pool) {
	for _, id := range ids(ctx, pool) {
		pool.Exec(ctx, "DELETE FROM accounts WHERE id = $1", id) // want `pool.Exec sends`
	}
}

type Cache struct {
	sync.Mutex
	pool     *pgxpool.Pool
	balances map[int64]int64
}

func (c *Cache) balance(ctx context.Context, id int64) int64 {
	c.Lock()
	defer c.Unlock()
	balance := c.balances[id]
	if balance == 0 {
		c.pool.QueryRow(ctx, one, id).Scan(&balance)
		c.balances[id] = balance
	}
	return balance
}

func (c *Cache) Total(ctx context.Context) (total int64) {
	for _, id := range ids(ctx, c.pool) {
		total += c.balance(ctx, id)
	}
	return total
}
