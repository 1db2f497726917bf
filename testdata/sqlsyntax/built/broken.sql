UPDATE trains
SET seats = 0,
WHERE seats < 0
