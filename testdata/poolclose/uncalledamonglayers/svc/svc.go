package svc

import (
	"context"
	"example.com/testdata/poolclose/uncalledamonglayers/repo"
	"net/http"
)

type Service struct {
	a repo.Counters
	b repo.Counters
}

func New(a repo.Counters, b repo.Counters) *Service { return &Service{a, b} }
func (s *Service) Do(ctx context.Context) error {
	if _, err := s.a.Get(ctx, 1); err != nil {
		return err
	}
	return s.b.Put(ctx, 1)
}
func (s *Service) Handle(w http.ResponseWriter, r *http.Request) { _ = s.Do(r.Context()) }
