/* The files of page/, which embed.cmake joins into what comes before the records and after. */
#ifndef IMPEL_VIEW_PAGE_H
#define IMPEL_VIEW_PAGE_H

/* Each ends with a NUL. */
extern const unsigned char imp_page_head[];
extern const unsigned char imp_page_tail[];

#endif
