package commands

func (r *router) spectateFeature() feature { return feature{} }
