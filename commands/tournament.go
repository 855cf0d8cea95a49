package commands

func (r *router) tournamentFeature() feature { return feature{} }
