#include "world/carriers.h"

const ab_lead *ab_lead_of(const ab_bodies *bodies, uint32_t slot) {
    if (!(bodies->flags[slot] & BODY_HAS_LEAD)) {
        return NULL;
    }
    const ab_lead *lead = bodies->leads.items;
    while (lead->slot != slot) {
        lead++;
    }
    return lead;
}

bool ab_add_lead(ab_bodies *bodies, const ab_lead *lead) {
    ab_drop_leads(bodies, UINT32_MAX);
    if (bodies->leads.count == AB_MOST_LEADS) {
        return false;
    }
    ((ab_lead *)bodies->leads.items)[bodies->leads.count++] = *lead;
    bodies->flags[lead->slot] |= BODY_HAS_LEAD;
    return true;
}

void ab_drop_leads(ab_bodies *bodies, uint32_t by) {
    ab_lead *leads = bodies->leads.items;
    for (size_t i = bodies->leads.count; i-- > 0;) {
        if (leads[i].by == by || !lead_counts(bodies, &leads[i])) {
            bodies->flags[leads[i].slot] &= (uint8_t)~BODY_HAS_LEAD;
            leads[i] = leads[--bodies->leads.count];
        }
    }
}
