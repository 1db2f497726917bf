package layers

import (
	"context"
	"time"

	"example.com/testdata/errcompare/layers/db"
	"example.com/testdata/errcompare/layers/repo"
)

func FromQueries(ctx context.Context, q *db.Queries, id int64) bool {
	_, err := q.GetBalance(ctx, id)
	return err == context.DeadlineExceeded // want `errors.(Is|As)`
}

func FromRepo(ctx context.Context, r *repo.Repo, id int64) bool {
	return r.Debit(ctx, id) == context.Canceled // want `errors.(Is|As)`
}

func FromPause(ctx context.Context, r *repo.Repo) bool {
	return r.Pause(ctx, time.Second) == context.Canceled
}
