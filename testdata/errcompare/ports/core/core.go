package core

import "context"

type Orders interface {
	Find(ctx context.Context, id int64) error
	Flat(ctx context.Context, id int64) error
}

type Transactor interface {
	Do(ctx context.Context, work func(context.Context) error) error
}

type Mailer interface {
	Send(ctx context.Context, to string) error
}
