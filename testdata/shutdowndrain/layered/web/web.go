package web

import (
	"context"

	"github.com/labstack/echo/v4"
)

type Server struct{ router *echo.Echo }

func New() *Server { return &Server{echo.New()} }

func (s *Server) Listen() error                   { return s.router.Start(":8080") }
func (s *Server) Leave(ctx context.Context) error { return s.router.Shutdown(ctx) }
