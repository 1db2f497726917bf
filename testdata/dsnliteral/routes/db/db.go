package db

import (
	"fmt"

	"github.com/jackc/pgx/v4"
)

func Address(host, password string) string {
	return fmt.Sprintf("postgres://app:%s@%s/shop", password, host)
}

func WithPassword(password string) func(*pgx.ConnConfig) {
	return func(c *pgx.ConnConfig) { c.Password = password }
}

type Settings struct {
	Host     string `default:"localhost"`
	Password string `default:"tulip18"` // want `password is written`
}

func (s Settings) Address() string { return Address(s.Host, s.Password) }

func (s Settings) String() string {
	s.Password = "[REDACTED]"
	return s.Address()
}
