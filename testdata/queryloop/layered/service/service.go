package service

import "context"

type Accounts interface {
	IDs(context.Context) ([]int64, error)
	Balance(context.Context, int64) int64
}

type Service struct{ Accounts Accounts }

func (s Service) Total(ctx context.Context) (total int64) {
	ids, _ := s.Accounts.IDs(ctx)
	for _, id := range ids {
		total += s.Accounts.Balance(ctx, id) // want `s.Accounts.Balance sends a statement for each row`
	}
	return total
}
