/* Takes the place of expat_xml.c in a build without Expat. */
#include "scxml/xml.h"

xml_document imp_xml_read(arena *memory, const char *source, size_t length, uint32_t file)
{
    (void)memory;
    (void)source;
    (void)length;
    return (xml_document){.problem = "this build cannot read SCXML: it needs IMPEL_WITH_EXPAT",
                          .where = {file, 1, 1}};
}
