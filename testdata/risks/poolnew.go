package risks

import (
	"context"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"
)

var shared *pgxpool.Pool

func IntoAGlobalOrDie(ctx context.Context, dsn string) {
	var err error
	shared, err = pgxpool.New(ctx, dsn) // poolnew: everyone
	if err != nil {
		log.Fatal(err)
	}
}

func IntoAGlobal(ctx context.Context, dsn string) (err error) {
	shared, err = pgxpool.New(ctx, dsn) // poolnew: editor
	return err
}

func ContextWithAnEffect(boot func() context.Context, dsn func() string) (*pgxpool.Pool, error) {
	return pgxpool.New(boot(), dsn()) // poolnew: nobody
}

func DirectiveAbove(ctx context.Context) (*pgxpool.Pool, error) {
	//pgxlint:ignore dsnliteral only its defaults are read
	return pgxpool.New(ctx, "host=db user=dev") // poolnew: nobody
}

func RawStringInTheHandler(ctx context.Context, dsn string) *pgxpool.Pool {
	pool, err := pgxpool.New(ctx, dsn) // poolnew: nobody
	if err != nil {
		log.Fatal(`usage:`, `
	service DSN`)
	}
	return pool
}
