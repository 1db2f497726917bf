package literals

import (
	"context"

	pgxv4 "github.com/jackc/pgx/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Refused(ctx context.Context, pool *pgxpool.Pool, id int64) {
	pool.Exec(ctx, "UPDATE trains SET seats = 1, WHERE id = $1", id)                     // want `syntax error at "WHERE"`
	pool.Exec(ctx, "SELEC id FROM trains WHERE id = $1", id)                             // want `"SELEC"`
	pool.Exec(ctx, "DELETE FROM trains WHERE id = $1 AND", id)                           // want `at end of input`
	pool.Exec(ctx, "SELECT 'open FROM trains WHERE id = 1")                              // want `unterminated`
	pool.Exec(ctx, "SELECT `id` FROM trains WHERE id = $1", id)                          // want `backticks`
	pool.Exec(ctx, "INSERT INTO trains (id, title) VALUES ($1)", id)                     // want `2 columns`
	pool.Exec(ctx, "UPDATE trains SET seats = 1, seats = 2")                             // want `"seats"`
	pool.Exec(ctx, "SELECT 1 FROM trains, trains")                                       // want `"trains"`
	pool.Exec(ctx, "SELECT x.id FROM trains t")                                          // want `"x"`
	pool.Exec(ctx, "INSERT INTO coaches VALUES (1) ON CONFLICT DO UPDATE SET id = 2")    // want `ON CONFLICT`
	pool.Exec(ctx, "SET statement_timeout = $1", id)                                     // want `refuses`
	pool.Exec(ctx, "CREATE VIEW one AS SELECT * FROM trains WHERE id = $1", id)          // want `parameter`
	pool.Exec(ctx, "DELETE FROM tickets WHERE train_id = $1; DELETE FROM coaches", id)   // want `a second statement`
	pool.Exec(ctx, "SELECT id FROM trains WHERE built > now() - INTERVAL $1", "2 hours") // want `refuses`
}

func Accepted(ctx context.Context, pool *pgxpool.Pool, id int64) {
	pool.Exec(ctx, "DELETE FROM tickets; DELETE FROM coaches")
	pool.Exec(ctx, "DELETE FROM tickets WHERE train_id = $1;", id)
	pool.Exec(ctx, "DELETE FROM tickets WHERE train_id = $1; DELETE FROM coaches", pgx.QueryExecModeSimpleProtocol, id)
	pool.Exec(ctx, "SET statement_timeout = $1", pgx.QueryExecModeSimpleProtocol, id)
	pool.Exec(ctx, "DELETE FROM trains WHERE id = @id", pgx.NamedArgs{"id": id})
	pool.Exec(ctx, "SELECT operator FROM rosters")
	pool.Exec(ctx, "SELECT id FROM tickets WHERE extras ? 'bike' AND extras ?| array['dog']")
	pool.Exec(ctx, "-- ping")
	pool.Exec(ctx, ";")
}

func NotPostgreSQLsOwn(ctx context.Context, conn *pgx.Conn, id int64) {
	conn.Exec(ctx, "select train", id)
	conn.Exec(ctx, "deleteTrain", id)
	conn.Exec(ctx, "START_REPLICATION SLOT feed LOGICAL 0/0")
	conn.Exec(ctx, "SHOW POOLS")
	conn.Exec(ctx, "UPSERT INTO trains (id) VALUES ($1)", id)
	conn.Exec(ctx, "SELECT id FROM trains AS OF SYSTEM TIME '-10s'")
	conn.Exec(ctx, "DELETE FROM trains WHERE id = ?", id)
}

const onItsOwnLine = `
	SELECT id, title
	FROM trains
	WHERE seats > $1
	` + "ORDER title" // want `at "title"`

func EveryWayToSend(ctx context.Context, tx pgx.Tx, old *pgxv4.Conn, batch *pgx.Batch) {
	tx.Query(ctx, onItsOwnLine, 1)
	tx.QueryRow(ctx, onItsOwnLine, 2)
	tx.Prepare(ctx, "name", "SELECT id, FROM trains")      // want `at "FROM"`
	batch.Queue("DELETE trains WHERE id = $1", 1)          // want `at "trains"`
	old.Exec(ctx, "INSERT trains (title) VALUES ($1)", "") // want `at "trains"`
}
