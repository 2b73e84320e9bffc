package report

func writeConcise(t terminal, r *Report) {
	for i := range r.Findings {
		t.heading(&r.Findings[i])
		t.print(Printable(headline(&r.Findings[i])), "\n")
	}
	t.print(summaryLine(r), "\n")
}
