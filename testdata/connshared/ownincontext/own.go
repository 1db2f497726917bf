package ownincontext

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type key struct{}

func commit(ctx context.Context) { ctx.Value(key{}).(pgx.Tx).Commit(ctx) }

func Start(ctx context.Context, begin func(*context.Context)) {
	for range 2 {
		go func(ctx context.Context) {
			begin(&ctx)
			commit(ctx)
		}(ctx)
	}
}
