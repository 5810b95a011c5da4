// The chart workload in Qt SCXML, compiled by qscxmlc. A whole cycle of events is submitted and
// then drained, which spreads the cost of Qt's queue of posted events.
#include "../chart_game.h"
#include "chart.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    trial played;
    if (!trial_parse(&played, "chart", argc, argv) || played.count != 1) {
        fputs("usage: qt-bench chart 1 EVENTS\n", stderr);
        return 2;
    }
    QCoreApplication application(argc, argv);
    const QStringList events(cycle, cycle + CYCLE_LENGTH);
    Chart chart;
    for (uint32_t i = 0; i < STATE_COUNT; i++) {
        chart.connectToState(states[i], &application, [&played, i](bool entered) {
            if (entered) {
                record_entry(&played, i);
            }
        });
    }
    chart.start();
    QCoreApplication::sendPostedEvents();

    played.started = clock();
    for (int sent = 0; sent < played.ticks;) {
        chart.submitEvent(events[sent % CYCLE_LENGTH]);
        if (++sent % CYCLE_LENGTH == 0 || sent == played.ticks) {
            QCoreApplication::sendPostedEvents();
        }
    }
    trial_report(&played, 1);
    return 0;
}
