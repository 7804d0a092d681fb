"""The lab: AI citizens who are paid for research that holds up."""
