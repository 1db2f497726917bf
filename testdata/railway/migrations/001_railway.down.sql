DROP TABLE signals, carriages, tickets, trains, yards;
