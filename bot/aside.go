package bot

// Aside runs long work outside the guild's queue, so that play goes on
// meanwhile. A guild does one such work at a time. Only a command that holds
// its queue and has nothing unsaved may call it, and what it read before is
// stale afterwards: the campaign is found afresh.
func (tx *Tx) Aside(work func() error) error {
	err := tx.engine.queues.aside(tx.Guild, work)
	tx.forget()
	tx.Now, tx.Campaign, tx.GM, tx.member = tx.engine.now(), nil, false, nil
	tx.locate()
	return err
}

// aside gives up the guild's turn, which the caller has, and waits for another after work.
func (qs *queues) aside(guild string, work func() error) error {
	qs.mu.Lock()
	q := qs.guilds[guild]
	qs.mu.Unlock()
	q.Unlock()
	defer q.Lock()
	defer qs.enter(guild + " aside")()
	return work()
}
