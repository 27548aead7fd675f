"""Where a parcel is: the carrier's own page, and the latest event from AfterShip or Kuaidi100."""
