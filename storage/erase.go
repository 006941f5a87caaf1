package storage

import "context"

// ForgetInputs blanks what a member typed, wherever a campaign's journal has it.
func (db *DB) ForgetInputs(ctx context.Context, campaign, member string) error {
	return db.onRows(ctx, `UPDATE journal SET input = ''`, `SELECT seq FROM journal WHERE campaign = ? AND member = ?`, campaign, member)
}
