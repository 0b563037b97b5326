/* Running totals that no frame carries. Only the writer thread calls this. */
#pragma once

void totals_record(bool exiting);
