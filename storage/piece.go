package storage

// The writer's work is reckoned in load: one for each row, and one for each
// page that its data fills. Other guilds' changes wait for one commit's load.
const (
	pageSize  = 4096
	pieceLoad = 40
	maxWhole  = 8 * pieceLoad // a heavier change is stored in pieces
)

// deal calls next with the bytes of each row, in the order of [txn.apply], and
// adds the row to what that returns, if anything.
func (r *rows) deal(next func(bytes int) *rows) {
	dealOut(r, next, func(r *rows) *[]Record { return &r.Records }, func(r Record) int { return len(r.Data) })
	dealOut(r, next, func(r *rows) *[]Ref { return &r.Deleted }, nil)
	dealOut(r, next, func(r *rows) *[]packedEntry { return &r.entries }, func(e packedEntry) int { return len(e.Events) + len(e.before) })
	dealOut(r, next, func(r *rows) *[]filing { return &r.Filings }, nil)
	dealOut(r, next, func(r *rows) *[]string { return &r.Answered }, nil)
	dealOut(r, next, func(r *rows) *[]Wait { return &r.Waits }, nil)
	dealOut(r, next, func(r *rows) *[]Post { return &r.Posts }, func(p Post) int { return len(p.Body) })
	dealOut(r, next, func(r *rows) *[]Receipt { return &r.Receipts }, nil)
}

func dealOut[T any](from *rows, next func(int) *rows, list func(*rows) *[]T, size func(T) int) {
	for _, row := range *list(from) {
		bytes := 0
		if size != nil {
			bytes = size(row)
		}
		if to := next(bytes); to != nil {
			*list(to) = append(*list(to), row)
		}
	}
}

func loadOf(bytes int) int { return 1 + bytes/pageSize }

func (r *rows) load() (sum int) {
	r.deal(func(bytes int) *rows {
		sum += loadOf(bytes)
		return nil
	})
	return sum
}

// cut returns pieces that, applied in order, do what r does.
func (r *rows) cut() (pieces []*rows) {
	room := 0
	r.deal(func(bytes int) *rows {
		if room -= loadOf(bytes); room < 0 {
			pieces, room = append(pieces, &rows{}), pieceLoad-loadOf(bytes)
		}
		return pieces[len(pieces)-1]
	})
	return pieces
}
