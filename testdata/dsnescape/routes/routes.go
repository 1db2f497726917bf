// Package routes gets its passwords from elsewhere.
package routes

import (
	"net/url"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/dsnescape/routes/conf"
)

func FromMethod(settings conf.Tagged) { pgxpool.ParseConfig(settings.URL()) }

func EscapedOnLoading() { pgxpool.ParseConfig("postgres://app:" + conf.Load().Password + "@db/shop") }

func EscapedByCaller() { pgxpool.ParseConfig(address(url.PathEscape(os.Getenv("PASSWORD")))) }

func address(password string) string { return "postgres://app:" + password + "@db/shop" }
