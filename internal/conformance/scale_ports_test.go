package conformance

import "github.com/pgxlint/pgxlint/internal/scratch"

// These shapes have many implementations of one interface, which the code with the transaction does not import.
func init() {
	shapes = append(shapes, shape{"decoratorsBehindPort", 150, decoratorsBehindPort})
}

// decoratorsBehindPort wraps a repository in n decorators in any order, so that each may call every other.
func decoratorsBehindPort(module scratch.Module, n int) {
	const method = "Save(ctx context.Context, tx pgx.Tx) error"
	module.Declare("port/port.go", "type Repo interface{ "+method+" }\nvar Default Repo")
	module.Declare("store/store.go", "type base struct{}\n"+
		"func (base) "+method+` { _, err := tx.Exec(ctx, "UPDATE accounts SET balance = 0"); return err }`+"\n"+
		repeat(n, "type layer%[1]d struct{ next port.Repo }\nfunc (l layer%[1]d) "+method+` {
			if err := l.next.Save(ctx, tx); err != nil { return fmt.Errorf("layer %[2]d: %%w", err) }
			return nil
		}`)+
		"func Install(layers []int) {\nvar repo port.Repo = base{}\nfor _, layer := range layers {\nswitch layer {\n"+
		repeat(n, "case %[2]d: repo = layer%[1]d{repo}")+"}\n}\nport.Default = repo\n}", "port")
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)",
		"if err := port.Default.Save(ctx, tx); err != nil && !errors.Is(err, context.Canceled) { return err }", "port")
}
